"""The former place of the table, until every page imports `advisor.table`."""
