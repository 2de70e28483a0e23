"""The server and its pages. The game alone holds the rules: pages only draw and ask."""
