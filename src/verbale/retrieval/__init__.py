"""Search. `keywords`, `meanings` and `facets` each give an array over all documents; `searcher` combines them."""
