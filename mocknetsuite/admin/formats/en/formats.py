"""Pages show dates as the account does, with seconds, since races are won by them."""

DATE_FORMAT = "n/j/Y"
DATETIME_FORMAT = "n/j/Y\N{NO-BREAK SPACE}g:i:s\N{NO-BREAK SPACE}A"
TIME_FORMAT = "g:i A"
