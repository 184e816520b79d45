"""A light client that speaks as Claude Code does, and really makes the model's tool calls.

It loads the root's AGENTS.md and runs no hooks.
"""

import json
import os
import socket
import subprocess
import sys

TOOLS = [{"name": name} for name in ("Bash", "Read", "Write", "Edit", "Agent")]


def emit(**event):
    print(json.dumps(event), flush=True)


def read(path):
    with open(path, encoding="utf-8") as file:
        return file.read()


def ask(messages):
    system = read("AGENTS.md") if os.path.exists("AGENTS.md") else ""
    body = json.dumps({"system": system, "tools": TOOLS, "messages": messages}).encode()
    port = int(os.environ["ANTHROPIC_BASE_URL"].rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port)) as link:
        link.sendall(b"POST /v1/messages HTTP/1.0\r\nContent-Length: %d\r\n\r\n" % len(body) + body)
        answer = json.loads(link.makefile("rb").read().partition(b"\r\n\r\n")[2])
    if "error" in answer:
        emit(type="result", is_error=True, result=answer["error"]["message"])
        sys.exit(1)
    usage["inputTokens"] += answer["usage"]["input_tokens"]
    return answer["content"][0]


def perform(name, given):
    if name == "Agent":
        return converse(given["prompt"])
    if name == "Bash":
        done = subprocess.run(given["command"], shell=True, capture_output=True, text=True)
        return done.stdout + done.stderr
    path = given["file_path"]
    if name == "Read":
        return read(path)
    text = given.get("content")
    if name == "Edit":
        assert given["old_string"] in read(path)
        text = read(path).replace(given["old_string"], given["new_string"])
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
    return "Written."


def converse(prompt):
    messages = [{"role": "user", "content": prompt}]
    while (block := ask(messages))["type"] == "tool_use":
        messages.append({"role": "assistant", "content": [block]})
        thought = {"type": "thinking", "thinking": "A private thought."}
        emit(type="assistant", message={"content": [thought, block]})
        output = perform(block["name"], block["input"])
        result = {"type": "tool_result", "tool_use_id": block["id"], "content": output}
        messages.append({"role": "user", "content": [result]})
        emit(type="user", message=messages[-1])
    return block["text"]


if "--version" in sys.argv:
    print("0.0.1")
else:
    usage = {"inputTokens": 0}
    text = converse(sys.stdin.read())
    emit(type="result", result=text, modelUsage={"": usage}, total_cost_usd=0.01)
