"""The JSON that the routes and the event stream give to phones."""
