import pytest
from wordle_coach.engine.search import Loader


@pytest.fixture(scope="session")
def search(cache):
    loader = Loader(cache)
    solver = loader.wait()
    assert solver, loader.problem
    return solver
