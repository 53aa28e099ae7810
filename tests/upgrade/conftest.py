from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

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


@pytest.fixture
def models_of(transactional_db):
    """Take the test database back to a release, and migrate the rows that are made meanwhile."""

    @contextmanager
    def taken_back(release):
        try:
            MigrationExecutor(connection).migrate(release.migrations)
            loader = MigrationExecutor(connection).loader
            yield loader.project_state(list(loader.applied_migrations)).apps.get_model
        finally:
            call_command("migrate", verbosity=0)

    return taken_back
