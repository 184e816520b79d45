"""The three APIs that clients speak: Anthropic Messages, OpenAI Responses, chat completions."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from reporeins.api.live.driver import Call

Json = dict[str, Any]


class Answer(NamedTuple):
    """One reply of the model."""

    id: str
    content: Call | str
    model: str
    input_tokens: int
    output_tokens: int


def strings(value: object) -> Iterator[str]:
    """Every text in a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings([part for key, part in value.items() if key != "type"])
    elif isinstance(value, list):
        for part in value:
            yield from strings(part)


def parts(body: Json) -> Iterator[Json]:
    """The conversation's blocks, each with the role of its message."""
    messages = body.get("messages") or body.get("input") or []
    for message in messages if isinstance(messages, list) else [{"content": messages}]:
        blocks = message.get("content")
        if isinstance(blocks, list) and "tool_call_id" not in message:
            yield from ({"role": message.get("role"), **block} for block in blocks)
        else:
            yield message


def answered(part: Json) -> str:
    """The id of the call that this block is the result of, if it is one."""
    if str(part.get("type")).endswith("_output"):
        return str(part.get("call_id"))
    return str(part.get("tool_use_id") or part.get("tool_call_id") or "")


def tool_names(tools: list[Json]) -> Iterator[str]:
    for tool in tools:
        yield from tool_names(tool.get("tools", []))
        if name := tool.get(tool.get("type", ""), tool).get("name"):
            yield name


def _messages(answer: Answer) -> tuple[Json, list[Json]]:
    content = answer.content
    if isinstance(content, Call):
        empty = {"type": "tool_use", "id": answer.id, "name": content.name, "input": {}}
        block, stop = empty | {"input": content.arguments}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(content.arguments)}
    else:
        empty = {"type": "text", "text": ""}
        block, stop = empty | {"text": content}, "end_turn"
        delta = {"type": "text_delta", "text": content}
    usage = {"input_tokens": answer.input_tokens, "output_tokens": answer.output_tokens}
    head = {"id": f"msg_{answer.id}", "type": "message", "role": "assistant"}
    message = head | {"model": answer.model, "usage": usage}
    return message | {"content": [block], "stop_reason": stop}, [
        {"type": "message_start", "message": message | {"content": []}},
        {"type": "content_block_start", "index": 0, "content_block": empty},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(answer: Answer) -> tuple[Json, list[Json]]:
    content = answer.content
    item: Json
    if isinstance(content, Call):
        item = {"call_id": answer.id, "name": content.name}
        if isinstance(content.arguments, str):
            item |= {"type": "custom_tool_call", "input": content.arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(content.arguments)}
        if content.namespace:
            item["namespace"] = content.namespace
    else:
        item = {"type": "message", "id": f"msg_{answer.id}", "role": "assistant"}
        item["content"] = [{"type": "output_text", "text": content}]
    usage = {"input_tokens": answer.input_tokens, "output_tokens": answer.output_tokens}
    usage["total_tokens"] = sum(usage.values())
    head = {"id": f"resp_{answer.id}", "object": "response", "model": answer.model}
    response = head | {"status": "completed", "output": [item], "usage": usage}
    return response, [
        {"type": "response.created", "response": head},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": response},
    ]


def _completions(answer: Answer) -> tuple[Json, list[Json]]:
    content = answer.content
    message: Json = {"role": "assistant", "content": content}
    if isinstance(content, Call):
        if isinstance(content.arguments, str):
            kind, given = "custom", {"input": content.arguments}
        else:
            kind, given = "function", {"arguments": json.dumps(content.arguments)}
        call = {"index": 0, "id": answer.id, "type": kind, kind: {"name": content.name, **given}}
        message |= {"content": None, "tool_calls": [call]}
    end = {"index": 0, "finish_reason": "stop" if isinstance(content, str) else "tool_calls"}
    usage = {"prompt_tokens": answer.input_tokens, "completion_tokens": answer.output_tokens}
    usage["total_tokens"] = sum(usage.values())
    head = {"id": f"chat_{answer.id}", "created": 1, "model": answer.model}
    chunk = head | {"object": "chat.completion.chunk"}
    whole = {"object": "chat.completion", "choices": [end | {"message": message}], "usage": usage}
    return head | whole, [
        chunk | {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        chunk | {"choices": [end | {"delta": {}}], "usage": usage},
    ]


APIS: dict[str, Callable[[Answer], tuple[Json, list[Json]]]] = {
    "/v1/messages": _messages,
    "/v1/responses": _responses,
    "/v1/chat/completions": _completions,
}


def render(path: str, answer: Answer, stream: bool) -> tuple[str, str]:
    """The content type and the body of a reply."""
    whole, events = APIS[path](answer)
    if not stream:
        return "application/json", json.dumps(whole)
    if "type" in events[0]:
        lines = [f"event: {event['type']}\ndata: {json.dumps(event)}" for event in events]
    else:
        lines = [*(f"data: {json.dumps(event)}" for event in events), "data: [DONE]"]
    return "text/event-stream", "\n\n".join([*lines, ""])
