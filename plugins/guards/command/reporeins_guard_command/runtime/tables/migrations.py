"""Schema tools, and the frameworks that come with one."""

TABLE = {
    "command.migration": """
manage.py|django-admin|django:
    flush|reset_db|reset_schema
    migrate * zero
alembic downgrade !--sql
flask db downgrade !--sql
aerich downgrade
yoyo rollback|reapply
airflow db reset|downgrade|clean
rails|rake:
    ... db:drop*|db:reset*|db:purge*|db:rollback*|db:truncate_all|db:seed:replant !rails_env=test
    ... db:schema:load*|db:structure:load|db:migrate:reset|db:migrate:down* !rails_env=test
    ... db:migrate:redo* !rails_env=test
    db:migrate version=0
artisan migrate:fresh|migrate:reset|migrate:refresh|migrate:rollback|db:wipe !--env=testing
sail artisan migrate:fresh|migrate:reset|migrate:refresh|migrate:rollback|db:wipe !--env=testing
console|symfony:
    ... doctrine:database:drop|doctrine:schema:drop|d:d:d !--dump-sql|--env=test
    ... doctrine:fixtures:load !--append|--env=test
    ... doctrine:migrations:migrate first|prev|0
    ... doctrine:migrations:execute --down
phinx rollback
wp db reset|drop|clean
wp site empty
drush sql-drop|sql:drop|site:install|si
mix ... ecto.drop|ecto.reset|ecto.rollback|ash.reset !mix_env=test
prisma:
    migrate reset
    db push --force-reset|--accept-data-loss
drizzle-kit drop
drizzle-kit push* --force
knex migrate:rollback|migrate:down
sequelize|sequelize-cli db:drop|db:migrate:undo*|db:seed:undo*
typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm schema:drop|migration:revert
mikro-orm schema:drop|schema:fresh|migration:down|migration:fresh
ace migration:fresh|migration:reset|migration:refresh|migration:rollback|db:wipe|db:truncate
db-migrate|node-pg-migrate|migrate-mongo|sql-migrate down|reset|redo|db:drop
supabase db reset
supabase migration down
hasura migrate apply --down
dbmate drop|down|rollback
goose ... down|down-to|reset|redo !create
migrate down|drop
atlas schema clean
atlas migrate down
sqitch revert|rebase
flyway ... clean|undo
liquibase dropall|drop-all|rollback|rollbackcount|rollback-count|rollbacktodate|rollback-to-date
cargo sqlx database|db reset|drop
diesel database reset|drop
sqlx database|db reset|drop
diesel|sqlx migration|migrate revert|redo
sea-orm-cli migrate fresh|refresh|reset|down
dotnet ef database drop
dotnet ef database update 0
dotnet-ef database drop
drop-database
mvn|mvnw ... flyway:clean|flyway:undo|liquibase:dropall|liquibase:rollback
gradle|gradlew ... *flywayclean|*flywayundo|dropall
npm|pnpm|yarn|bun|make|just|task|composer:
    run|run-script db:reset|db:drop|db:wipe|db:rollback|migrate:reset|migrate:fresh
    db:reset|db:drop|db:wipe|db:rollback|db-reset|db-drop|reset-db|drop-db
""",
}
