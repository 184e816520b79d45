"""A Linux script: `namespace.py CHANNEL PORT PROGRAM...` runs a program with loopback alone.

It listens on the port in there and hands that socket to its parent, whose model then answers a
client that can reach nothing else. With no arguments it only tries whether this is allowed.
"""

import ctypes
import os
import socket
import struct
import sys

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def main(args: list[str]) -> None:
    if sys.platform != "linux":
        sys.exit("network namespaces need Linux")
    import fcntl

    user, group = os.getuid(), os.getgid()
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWUSER | CLONE_NEWNET):
        sys.exit(f"no network namespace: {os.strerror(ctypes.get_errno())}")
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    if args:
        listener = socket.create_server(("127.0.0.1", int(args[1])))
        with socket.socket(fileno=int(args[0])) as channel:
            socket.send_fds(channel, [b"."], [listener.fileno()])
        os.execv(args[2], args[2:])


if __name__ == "__main__":
    main(sys.argv[1:])
