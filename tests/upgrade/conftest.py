from contextlib import ExitStack
from functools import cache

import pytest

from tests.services import Postgres, Redis
from tests.upgrade.site import upgraded_site

DATABASES = [
    pytest.param("sqlite", marks=pytest.mark.xdist_group("upgrade-sqlite")),
    pytest.param(
        "postgresql", marks=[pytest.mark.services, pytest.mark.xdist_group("upgrade-postgresql")]
    ),
]


@pytest.fixture(scope="package", params=DATABASES)
def site_on(request, tmp_path_factory):
    """Start the site on a release's data, the first time that it is asked for."""
    with ExitStack() as stack:

        @cache
        def started(release):
            services = {}
            if request.param == "postgresql":
                services["DATABASE_URL"] = stack.enter_context(Postgres("-c fsync=off")).url
                services["REDIS_URL"] = stack.enter_context(Redis()).url
            data_dir = tmp_path_factory.mktemp(release.name)
            site = stack.enter_context(upgraded_site(release, data_dir, **services))
            # The downloads hold nearly everything, so they are taken before anyone plays on.
            site.first_downloads = {
                name: site.player(name).download() for name in release.downloads
            }
            return site

        yield started


@pytest.fixture
def site(site_on, release):
    """One site for all the tests of a release, so none may change what another looks at."""
    return site_on(release)
