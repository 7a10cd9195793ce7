"""Knowledge bases: entities, the links to them, and what people and runs decide about both."""
