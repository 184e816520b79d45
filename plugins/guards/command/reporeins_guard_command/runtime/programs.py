"""Which programs each family of rules covers. A test keeps this in step with the tables."""

from __future__ import annotations

PROGRAMS = {
    "cloud": """
        atlas aws az azcopy borg bq cf civo databricks doctl dokku eb exo firebase fly flyctl gcloud
        gh glab gsutil gt hcloud heroku ibmcloud kamal koyeb linode-cli mc neon neonctl netlify oci
        openstack pscale railway rclone render restic s3cmd s5cmd scw stripe supabase turso upctl
        vercel vultr-cli wrangler
    """,
    "containers": """
        argocd cilium clusterctl colima crictl docker docker-compose eksctl finch flux helm helmfile
        incus istioctl k k3d k3s kapp kind kops kubeadm kubectl limactl linkerd lxc microk8s
        microk8s.kubectl minikube multipass nerdctl oc podman podman-compose skaffold talosctl
        velero
    """,
    "databases": """
        celery dropdb dropuser etcdctl influx kafka-consumer-groups kafka-consumer-groups.sh
        kafka-delete-records kafka-delete-records.sh kafka-topics kafka-topics.sh keydb-cli
        mariadb-admin mongoimport mongorestore mysqladmin neo4j-admin nodetool pg_dropcluster
        pg_resetwal pg_restore rabbitmqctl redis-cli rpk valkey-cli
    """,
    "infrastructure": """
        amplify ansible ansible-playbook aws-cdk azd cdk cdktf consul copilot just make nomad pulumi
        sam serverless sls sst task terraform terragrunt terraspace tf tofu vagrant vault
    """,
    "migrations": """
        ace aerich airflow alembic artisan atlas bun cargo composer console db-migrate dbmate diesel
        django django-admin dotnet dotnet-ef drizzle-kit drop-database drush flask flyway goose
        gradle gradlew hasura just knex liquibase make manage.py migrate migrate-mongo mikro-orm mix
        mvn mvnw node-pg-migrate npm phinx pnpm prisma rails rake sail sea-orm-cli sequelize
        sequelize-cli sqitch sql-migrate sqlx supabase symfony task typeorm typeorm-ts-node-commonjs
        typeorm-ts-node-esm wp yarn yoyo
    """,
    "packages": """
        anaconda ansible-galaxy buildah bun cabal cargo changeset choco cnpm conan crane dart deno
        docker docker-compose dotnet eas finch flit flutter gem gh-pages gleam goreleaser gradle
        gradlew hatch helm jsr just lein lerna luarocks make maturin mix mkdocs mvn mvnw nerdctl np
        npm nuget nx oras ovsx pdm pnpm pod podman poetry publish-module publish-psresource
        publish-script rake rebar3 release-it rush rye sbt semantic-release setup.py skopeo stack
        swift task twine uv vsce yarn
    """,
    "system": """
        apt apt-get badblocks bcdedit blkdiscard brew btrfs cfdisk clear-disk clear-eventlog
        clear-recyclebin crontab cryptsetup delgroup deluser diskpart diskutil dnf fdisk format
        format-volume format.com gdisk gpg groupdel halt hdparm init initialize-disk ip6tables
        iptables journalctl killall killall5 launchctl lvreduce lvremove mdadm mkdosfs mke2fs mkfs
        mkntfs mkswap newfs nft nvme pacman parted passwd pkill poweroff pvcreate pvremove reboot
        reg remove-localuser remove-partition remove-service restart-computer robocopy sc service
        setenforce sfdisk sgdisk shutdown stop-computer stop-service systemctl telinit tmutil ufw
        umount userdel vgremove virsh vssadmin wbadmin wipefs wsl yum zfs zpool zypper
    """,
}

FAMILIES: dict[str, list[str]] = {}
for _family, _names in PROGRAMS.items():
    for _name in _names.split():
        FAMILIES.setdefault(_name, []).append(_family)

_SQL = """psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd sqlplus usql
    invoke-sqlcmd clickhouse clickhouse-client cockroach cqlsh cypher-shell snowsql snow trino
    presto beeline hive spark-sql bq influx turso wrangler prisma supabase wp heroku"""
_CODE = "python node ruby php bun deno tsx manage.py django-admin rails artisan flask"
_CODE_CLUES = ("drop", "delete", "truncate", "destroy_all", "flush", "update ")
_HTTP = "curl wget http https xh invoke-restmethod invoke-webrequest irm iwr"
FETCHERS = frozenset(_HTTP.split())

READERS = {
    name: (rule, reader, clues)
    for names, rule, reader, clues in (
        (_SQL, "command.database", "statements:in_query", ()),
        ("mongo mongosh", "command.database", "statements:in_mongo", ()),
        ("redis-cli valkey-cli keydb-cli", "command.database", "statements:in_redis", ("flush",)),
        (_CODE, "command.database", "statements:in_code", _CODE_CLUES),
        (_HTTP, "command.cloud", "special:http_delete", ("delete",)),
        ("nc ncat telnet", "command.database", "statements:in_redis", ("flush",)),
        ("kill", "command.system", "special:kill_all", ("1",)),
    )
    for name in names.split()
}
"""Programs whose input a function reads, if the call holds one of the clues or none is listed."""
