"""Hosted services."""

TABLE = {
    "command.cloud": """
aws:
    s3 rm|rb
    s3 mv s3://* --recursive
    s3 sync * s3://*|$?* --delete
    * delete-*|terminate-*|purge-*|batch-delete-*|deregister-*|remove-*|admin-delete-*
    * stop-instances|stop-db-*|schedule-key-deletion|disable-key|close-account|release-address
gcloud:
    ... delete|destroy|purge|remove-iam-policy-binding !config|help|topic|list|describe|read
    storage rm
    storage rsync --delete-unmatched-destination-objects
gsutil rm|rb
gsutil rsync -d !-n
bq rm|truncate
az ... delete|delete-batch|purge|deallocate !find|list|show
az storage remove
azcopy remove|rm
doctl|linode-cli|hcloud|scw|oci|vultr-cli|openstack|ibmcloud|civo ... delete|rm|destroy|terminate
s3cmd|s5cmd|mc rm|rb|del
s3cmd sync --delete-removed
rclone purge|delete|deletefile|sync|cleanup !-n
restic forget|prune !-n
borg delete|prune !-n
heroku apps:destroy|destroy|pg:reset|addons:destroy|pg:backups:restore|pg:backups:delete
heroku apps destroy
fly|flyctl destroy
fly|flyctl * destroy|delete
vercel remove|rm
vercel project|projects|domains|dns|env remove|rm
netlify sites:delete
railway delete|down
railway volume|environment delete
wrangler ... delete !--local
firebase *:delete|database:remove|hosting:disable
supabase projects|branches|functions delete
supabase storage rm
pscale|neonctl|neon|turso * delete|destroy|reset
atlas clusters|cluster|projects|dbusers delete
render|koyeb|dokku|cf|eb|exo|upctl ... delete|destroy|terminate|apps:destroy
kamal remove
stripe ... delete --live
databricks * delete|permanent-delete|destroy
""",
    "command.forge": """
gt submit|ss
gh|glab:
    repo delete|archive|rename|transfer
    repo edit --visibility
    repo sync --force
    release|secret|variable|issue|gist|run|label|ssh-key|gpg-key|project|codespace delete*|remove
    repo deploy-key delete
    cache delete -a|--all
    workflow disable
    pr|mr merge
    pr close -d|--delete-branch
    api -X=delete|--method=delete
    api */merge -X=put|--method=put
""",
    "command.publish": """
gh|glab release create|upload !-d|--draft
gh repo create --push|--public
vercel --prod !build|ls|list|pull|logs
vercel promote|rollback
netlify deploy --prod|-p
fly|flyctl|firebase|wrangler deploy|publish
wrangler pages deploy
kamal|eb deploy
gcloud app|run|functions deploy
""",
}
