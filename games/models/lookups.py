import json
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import CharField, ForeignKey, IntegerField, Lookup, TextField


class Among(Lookup[Any]):
    """A lookup like `__in` for many ids. They go as one parameter, which spares the ORM."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = self.process_lhs(compiler, connection)
        ids = list(self.rhs)
        if not ids:
            raise EmptyResultSet
        if connection.vendor == "postgresql":
            # The subquery hides the id from the planner. For a player with very many games, it
            # would expect a match in every few rows, and scan a table that has none.
            if len(ids) == 1:
                return f"{column} = (SELECT %s)", (*parameters, *ids)
            return f"{column} = ANY(%s)", (*parameters, ids)
        if len(ids) == 1:  # SQLite plans better when it knows that there is only one
            return f"{column} = %s", (*parameters, *ids)
        return f"{column} IN (SELECT value FROM json_each(%s))", (*parameters, json.dumps(ids))


for _field in CharField, ForeignKey, IntegerField, TextField:
    _field.register_lookup(Among)
