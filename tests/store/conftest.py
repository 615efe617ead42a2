import pytest

from tests.support.redis_groups import Cluster, Tls


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with Cluster(folder, tls=Tls(folder)) as group:
        yield group
