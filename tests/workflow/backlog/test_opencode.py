"""The toast, which a headless OpenCode cannot show."""

import shutil

from reporeins.testing import unavailable

HOST = """\
import plugin from "./.opencode/plugins/reporeins-backlog.js"
const tui = { showToast: async ({ body }) => console.log(body.message) }
const hooks = await plugin.server({ client: { tui } })
for (const [tool, args] of [["backlog_list", {}], ["backlog_add", { title: "Page the list" }]]) {
  const output = await hooks.tool[tool].execute(args)
  await hooks["tool.execute.after"]({ tool }, { output })
}
"""


def test_only_a_change_of_the_backlog_brings_a_toast(make_repo):
    node = shutil.which("node") or unavailable("Node.js is not installed")
    repo = make_repo({"host.mjs": HOST, "package.json": '{"type": "module"}'})
    repo.init(harness="opencode", stack="none")
    (toast,) = repo.spawn(node, "host.mjs").ok().out.splitlines()
    assert "Page the list" in toast
