"""What every front shows beside the box: the lobby, the table, the events and the pages."""
