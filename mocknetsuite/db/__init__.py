"""The database, below the ORM."""

from mocknetsuite.db.connection import TEMPORARY, database, is_private, standing_in, use
from mocknetsuite.db.sql import JSONText, assignments, column_list, columns, insert_sql, json_text, table
from mocknetsuite.db.statements import Row, analyze, execute, execute_many, fetch
from mocknetsuite.db.transactions import lock, transaction
from mocknetsuite.db.values import UNSTORABLE, moment, storable, timestamp

__all__ = [
    "TEMPORARY",
    "UNSTORABLE",
    "JSONText",
    "Row",
    "analyze",
    "assignments",
    "column_list",
    "columns",
    "database",
    "execute",
    "execute_many",
    "fetch",
    "insert_sql",
    "is_private",
    "json_text",
    "lock",
    "moment",
    "standing_in",
    "storable",
    "table",
    "timestamp",
    "transaction",
    "use",
]
