"""The undocumented parts of Django that the site uses, apart from those for static files."""

from django.contrib.admin import AdminSite
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict

from tests.libraries.fingerprint import assert_unchanged


def test_the_admins_check_of_a_password_that_we_replace_is_unchanged():
    assert_unchanged(
        AdminAuthenticationForm.clean, "168ae51111af", replaced_by="LimitedLoginForm.clean"
    )


def test_a_queryset_gives_its_sql_as_the_profile_reads_it():
    sql, parameters = User.objects.filter(username="ann").values("pk").query.sql_with_params()
    assert (sql[:6], sql.count("%s"), parameters) == ("SELECT", 1, ("ann",))


def test_the_parsing_of_a_form_that_we_replace_is_unchanged():
    assert_unchanged(
        HttpRequest._load_post_and_files,
        "f9944ec4f63d",
        replaced_by="WellFormedRequest._load_post_and_files",
    )
    assert_unchanged(
        QueryDict.__init__, "317a9ae9d912", replaced_by="cave.server.requests._fields_in"
    )


def test_the_admins_page_for_ones_own_password_that_we_replace_is_unchanged():
    assert_unchanged(AdminSite.password_change, "1268a1ee3357", replaced_by="change_own_password")


def test_the_admins_sign_in_that_we_replace_is_unchanged():
    assert_unchanged(AdminSite.login, "8b45b9f91f02", replaced_by="accounts.admin_site.AdminSite")
