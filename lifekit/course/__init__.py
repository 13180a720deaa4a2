"""The notebooks: their editions, handing them out, and grading them."""
