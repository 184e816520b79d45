from reporeins_runtime.event import Event


def decode(kind, payload, workspace):
    return None if "foreign" in payload else Event(kind, workspace, **payload["event"])


def can_ask(payload):
    return payload.get("can_ask", False)


def encode(kind, payload, reply):
    return vars(reply) if reply.action or reply.context else None
