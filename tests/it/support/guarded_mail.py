"""A mail server that takes nothing without TLS and a password. It prints its port, and then each mail's subject."""

import asyncio
import email
import socket
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

manner, host, certificate, key = sys.argv[1:]
tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
tls.load_cert_chain(certificate, key)


class Printer:
    async def handle_DATA(self, _server, _session, envelope):
        print(email.message_from_bytes(envelope.content)["subject"], flush=True)
        return "250 OK"


def check(_server, _session, _envelope, _mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"umpire", b"a pass phrase"), handled=False)


def conversation():
    upgrade = {"tls_context": tls, "require_starttls": True} if manner == "starttls" else {"auth_require_tls": False}
    return SMTP(Printer(), hostname="mail.example", authenticator=check, auth_required=True, **upgrade)


def listener():
    for port in [0] if manner == "starttls" else range(2465, 65465, 1000):
        try:
            return socket.create_server((host, port))
        except OSError:
            continue


async def main():
    ear = listener()
    server = await asyncio.get_running_loop().create_server(conversation, sock=ear, ssl=None if manner == "starttls" else tls)
    print(ear.getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
