"""`editor.py PROGRAM...` sends standard input as a command, over the Agent Client Protocol.

Some clients expand a slash command only for a terminal or an editor.
"""

import json
import os
import subprocess
import sys


def main():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    client = subprocess.Popen(sys.argv[1:], **pipes, text=True, bufsize=1)

    prompt, heard = sys.stdin.read(), []

    def wait(wanted):
        while not any(map(wanted, heard)):
            heard.append(json.loads(client.stdout.readline()))
        return next(filter(wanted, heard))

    def ask(method, **params):
        request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
        print(json.dumps(request), file=client.stdin)
        return wait(lambda message: message.get("id") == method)["result"]

    def offers_command(message):
        commands = message.get("params", {}).get("update", {}).get("availableCommands", ())
        return any(prompt.startswith(f"/{command['name']} ") for command in commands)

    ask("initialize", protocolVersion=1, clientCapabilities={})
    session = ask("session/new", cwd=os.getcwd(), mcpServers=[])["sessionId"]
    wait(offers_command)
    ask("session/prompt", sessionId=session, prompt=[{"type": "text", "text": prompt}])
    client.wait()  # OpenCode answers before its turn has run, so the caller ends the session


if __name__ == "__main__":
    main()
