from pathlib import Path

import pytest

from reporeins_runtime import secrets
from tests.guards.quality.credentials import SHAPES, draw, fill

FOUND = [
    *(f"x = f('«{shape}»')" for shape in SHAPES if shape not in "aws_secret hex password uuid"),
    "mysql -u root -p«password» shop",
    "mysqldump --password=«password» shop",
    "PGPASSWORD=«password» psql",
    "$env:DB_PASSWORD = '«password»'",
    "curl -sS -u deploy:«password» https://example.com",
    "curl -H 'X-Api-Key: «hex»' https://example.com",
    "curl -H 'Authorization: Token «hex»' https://example.com",
    "curl 'https://example.com/?a=1&access_token=«password»'",
    "sshpass -p «password» ssh host",
    "az login --service-principal -u app -p «password»",
    "echo «password» | docker login -u ci --password-stdin",
    "kubectl create secret generic db --from-literal=password=«password»",
    "CREATE USER app WITH PASSWORD '«password»';",
    "redis://:«password»@cache:6379",
    "mongodb+srv://app:«password»@cluster.example.com",
    "Server=db;User Id=sa;Password=«password»;",
    "spring.datasource.password=«password»",
    "db:\r\n  password: «password»\r\n",
    "- name: DB_PASSWORD\n  value: «password»",
    "<password>«password»</password>",
    '<add key="ApiKey" value="«hex»" />',
    "machine example.com login ci password «password»",
    'SECRET_KEY: str = "«hex»"',
    'const clientSecret = process.env.CLIENT_SECRET || "«password»";',
    'os.getenv("DB_PASSWORD", "«password»")',
    'dbPass := "«password»"',
    'source.setPassword("«password»");',
    '#define API_TOKEN "«hex»"',
    "${DB_PASSWORD:-«password»}",
    '["password = \\"«password»\\"\\n"]',
    "HEROKU_API_KEY=«uuid»",
    "AWS_SECRET_ACCESS_KEY=«aws_secret»",
    "htpasswd -b .htpasswd admin «password»",
    'smtp.login("bot@example.com", "«password»")',
    'get(url, auth=("ci", "«password»"))',
    'DB_PW = "«password»"',
    'const apiKey =\n  "«hex»";',
    "İstanbul İzmir token = '«hex»'",
]
PASSED = [
    "password = request.form['password']",
    "password = generate_password_hash(form.password1.data)",
    "token = oauth2Client.credentials.accessToken2",
    "api_key: ${{ secrets.API_KEY_V2 }}",
    "password: '{{ vault_db_password }}'",
    "postgres://postgres:postgres@localhost:5432/app",
    "postgres://app:${DB_PASSWORD}@db/app",
    "POSTGRES_PASSWORD: changeme",
    "password = 'Passw0rd!2024'",
    "OPENAI_API_KEY=sk-proj-" + "x" * 48,
    "ANTHROPIC_API_KEY=sk-ant-api03-your-key-goes-here-0000-1111-2222",
    "key = " + "AKIA" + "IOSFODNN7EXAMPLE",
    "secret_key = " + "wJalrXUtnFEMI/K7MDENG/" + "bPxRfiCYEXAMPLEKEY",
    "stripe.api_key = 'sk_" + "test_4eC39HqLyjWD" + "arjtT1zdp7dc'",
    "STRIPE_KEY=pk_live_«password»",
    "public_key = '«aws_secret»'",
    "cache_key = '«hex»'",
    "idempotencyKey: '«uuid»'",
    "password_hash = '«hex»'",
    "token_id = '«uuid»'",
    "uses: actions/create-github-app-token@«hex»",
    "secretName: tls-cert-2024-prod-eu-west-1",
    "secret = 'projects/12345/secrets/db-password/versions/3'",
    "token: /var/run/secrets/kubernetes.io/serviceaccount/token",
    "if line.startswith('-----BEGIN PRIVATE " + "KEY-----'):",
    "-----BEGIN PRIVATE " + "KEY-----\n...\n-----END PRIVATE " + "KEY-----",
    r"pattern = 'ghp_[A-Za-z0-9]{36}'",
    "docker run -p 3306:3306 mysql:8",
    "task-«hex»",
    'TOKEN_KEY = "app.auth.token.v2"',
    "Fix the token «hex» regression",
    "kubectl get secret app-tls-7f9c8d6b5x",
    "def sign(private_key: ed25519.Ed25519PrivateKey):",
    'VERSION_META_KEY = "io.modelcontextprotocol/protocolVersion"',
    'publicKeyToken="«hex»"',
    "To allow it, pass `check_0d=True`.",
]


@pytest.mark.parametrize("template", FOUND)
def test_a_credential_is_found_and_masked(template):
    shape = template.partition("«")[2].partition("»")[0]
    for seed in range(25):
        text, value = fill(template, seed), draw(shape, seed)
        assert len(secrets.find(text)) == 1, text
        piece = value[40:60] if shape.startswith("pem") else value[-12:]
        assert piece not in secrets.mask(text)


@pytest.mark.parametrize("template", PASSED)
def test_a_stand_in_or_an_id_passes(template):
    assert not any(secrets.find(fill(template, seed)) for seed in range(25))


def test_masking_keeps_the_rest_and_hides_plain_passwords_too():
    text = fill("a «github» b\nmysql -pletmein db; password: required")
    assert secrets.mask(text) == "a [masked] b\nmysql -p[masked] db; password: required"
    assert secrets.mask(secrets.mask(text)) == secrets.mask(text)


def test_a_thought_up_password_counts_only_outside_tests():
    text = fill('password = "' + 'Tr0ub4dor&3"; password = "«password»"')
    assert [len(secrets.find(text, in_test)) for in_test in (False, True)] == [2, 1]


def test_each_finding_has_its_line():
    found = secrets.find(fill("one\n«pem»\n\ntoken = '«slack»'"))
    assert [(s.line, s.kind) for s in found] == [(3, "a private key"), (8, "a Slack token")]


def test_the_runtime_can_be_committed_past_its_own_guard():
    files = Path(secrets.__file__).parent.rglob("*.py")
    assert [file.name for file in files if secrets.find(file.read_text("utf-8"))] == []
