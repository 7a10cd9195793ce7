"""Who may use the REST API. A token is shown once; only its digest is kept."""

import hashlib
import secrets
from typing import get_args

import sqlalchemy as sa

from verbale.core.errors import InputError, NotFoundError
from verbale.store import limits, tables
from verbale.store.changes import Part
from verbale.store.records import Role, User


class Users(Part):
    def list(self) -> list[User]:
        rows = self._database.rows(sa.select(tables.users.c.name, tables.users.c.role))
        return [User(name, role) for name, role in sorted(map(tuple, rows))]

    def add(self, name: str, role: Role) -> str:
        """Returns a new token. A user of that name loses the one that they had."""
        if role not in get_args(Role):
            raise InputError(f"A user is a reader or an editor, not {role!r}.")
        if ":" in limits.check_name(name, "A user's name"):
            raise InputError("A user's name cannot hold a colon, which HTTP uses to end it.")
        token = secrets.token_hex(24)
        with self._changing("add user", f"Make {name} {'an' if role == 'editor' else 'a'} {role}") as change:
            self._database.execute(tables.users.delete().filter_by(name=name))
            self._database.insert(tables.users, [(name, role, _digest(token))])
            change.record()
        return token

    def remove(self, name: str) -> None:
        with self._changing("remove user", f"Remove the user {name}") as change:
            if not self._database.rows(tables.users.delete().filter_by(name=name).returning(tables.users.c.name)):
                raise NotFoundError(f"There is no user {name!r}.")
            change.record()

    def identify(self, token: str) -> User | None:
        query = sa.select(tables.users.c.name, tables.users.c.role).filter_by(token_digest=_digest(token))
        return next((User(name, role) for name, role in self._database.rows(query)), None)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
