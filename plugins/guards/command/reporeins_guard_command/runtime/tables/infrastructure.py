"""Infrastructure as code."""

TABLE = {
    "command.infrastructure": """
terraform|tofu|terragrunt|terraspace|tf:
    destroy|taint|force-unlock|destroy-all
    apply !-refresh-only
    state rm|push|replace-provider
    workspace delete
    run-all|run destroy|apply
pulumi:
    destroy|down|up|update
    stack rm
    state delete
cdk|aws-cdk|cdktf destroy|deploy
sam delete|deploy
serverless|sls|sst remove|deploy
copilot app|env|svc|job delete
amplify delete
azd down
vagrant destroy
nomad job stop -purge|--purge
consul kv delete -recurse|--recurse
vault:
    kv delete|destroy
    kv metadata delete
    secrets|auth disable
    delete
    operator seal
ansible-playbook ... *teardown*|*destroy*|*decommission* !--check|-C|--syntax-check|--list-tasks
make|just|task destroy|teardown|tf-destroy|infra-destroy !-n
ansible -a=rm*|-a=*state=absent !--check|-C
""",
}
