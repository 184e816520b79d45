"""Publishing, in each ecosystem."""

TABLE = {
    "command.publish": """
npm|pnpm|yarn|bun|cnpm:
    publish|unpublish|deprecate
    dist-tag|owner|access add|rm|remove|set|grant|revoke
    run publish|release|deploy
yarn npm publish
yarn workspace * publish
yarn workspaces foreach ... publish
lerna|changeset|jsr|deno|vsce|ovsx|rush publish|unpublish
nx release publish
semantic-release !-d|--version|--print !version|changelog|generate-config
np|release-it|gh-pages !-d|--version|--no-publish
eas submit|update
twine upload
uv|poetry|hatch|flit|pdm|rye|maturin publish|upload
setup.py ... upload|register
anaconda upload|remove
cargo publish|yank !-n
cargo owner --add|--remove|-a|-r
cargo release --execute|-x
gem push|yank
rake release
mvn|mvnw ... deploy|deploy:*|release:perform|nexus-staging:release
gradle|gradlew ... publish|*:publish|publishplugins|publishtosonatype|publishtomavencentral !-m
gradle|gradlew ... publishall*|publishandrelease*|closeandrelease*|uploadarchives|jib !-m
sbt ... publish|publishsigned|+publish|+publishsigned|sonatyperelease
lein deploy|release
dotnet nuget push|delete
nuget push|delete
choco push
publish-module|publish-script|publish-psresource
dart|flutter pub publish !-n
pod trunk push|delete|deprecate
swift package-registry publish
mix hex.publish|hex.retire
rebar3 hex publish
gleam publish
cabal|stack|conan|luarocks upload
goreleaser release|publish !--snapshot|--skip=*publish|--skip-publish
docker|podman|nerdctl|finch|buildah|crane|oras:
    push
    image|manifest|compose push
    build|buildx --push
docker-compose|helm push|cm-push
skopeo|crane delete
mkdocs gh-deploy
make|just|task deploy|publish|deploy-prod*|deploy:prod* !-n
ansible-galaxy collection publish
""",
}
