"""Database tools that take their order as words. `statements` reads queries."""

TABLE = {
    "command.database": """
dropdb|dropuser|pg_dropcluster|pg_resetwal *
pg_restore -c|--clean -d|--dbname
mysqladmin|mariadb-admin ... drop|shutdown
mongorestore|mongoimport --drop
redis-cli|valkey-cli|keydb-cli:
    flushall|flushdb|shutdown
    del|unlink $?
    cluster reset|flushslots
    config set dir|dbfilename
etcdctl del --prefix|--from-key
influx delete
influx bucket|org delete
nodetool decommission|removenode|clearsnapshot|assassinate
neo4j-admin database load|import|restore --overwrite-destination
kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh --delete
kafka-consumer-groups|kafka-consumer-groups.sh --reset-offsets --execute
kafka-delete-records|kafka-delete-records.sh
rpk topic delete
rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost
celery purge
""",
}
