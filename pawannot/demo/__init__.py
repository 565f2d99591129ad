"""A simulated benchmark, judge and crowd that exercise the whole product."""
