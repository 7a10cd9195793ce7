"""The formats of other annotation tools, to and from records. Nothing here touches a file."""
