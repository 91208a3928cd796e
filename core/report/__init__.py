"""Words, tables and charts about heads, for the pages, the board report and the model card."""
