"""The account pages, with those of allauth's that can work with no e-mail address."""

from allauth.account import views as allauth
from django.urls import path
from django.views.generic import RedirectView, TemplateView

from accounts.admin import change_own_password
from accounts.views import account, players, results, second_step, sign_in, two_step, ways_in

urlpatterns = [
    path("history/", results.history, name="history"),
    path("history/<slug:game_id>/delete/", results.delete_from_history, name="delete-game"),
    path("profile/", results.profile, name="profile"),
    path("players/<int:player_id>/", players.player_page, name="player"),
    path("accounts/show-games/", players.choose_to_show_games, name="show-games"),
    path(
        "accounts/show-achievements/", players.choose_to_show_achievements, name="show-achievements"
    ),
    path("leaderboards/", results.leaderboards, name="leaderboards"),
    path("privacy/", TemplateView.as_view(template_name="accounts/privacy.html"), name="privacy"),
    path("accounts/", account.overview, name="account"),
    path("accounts/delete/", account.delete, name="delete-account"),
    path("accounts/login/", sign_in.sign_in, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/signup/", sign_in.sign_up, name="account_signup"),
    path("accounts/password/change/", sign_in.change_password, name="account_change_password"),
    path("accounts/password/set/", sign_in.set_password, name="account_set_password"),
    path("accounts/password/remove/", ways_in.remove_password, name="remove-password"),
    path("accounts/reauthenticate/", ways_in.reauthenticate, name="account_reauthenticate"),
    path("accounts/ways-in/", ways_in.connections, name="socialaccount_connections"),
    path("accounts/sign-out-others/", ways_in.sign_out_browsers, name="sign-out-browsers"),
    path("accounts/recover/", sign_in.recover, name="recover-account"),
    path("accounts/recovery-code/", sign_in.new_recovery_code, name="new-recovery-code"),
    path(
        "accounts/recovery-code/remove/", ways_in.remove_recovery_code, name="remove-recovery-code"
    ),
    path("accounts/2fa/", RedirectView.as_view(pattern_name="account"), name="mfa_index"),
    path("accounts/2fa/authenticate/", second_step.ask_for_code, name="mfa_authenticate"),
    path("accounts/2fa/totp/activate/", two_step.turn_on, name="mfa_activate_totp"),
    path("accounts/2fa/totp/deactivate/", two_step.turn_off, name="mfa_deactivate_totp"),
    path("accounts/2fa/recovery-codes/", two_step.backup_codes, name="mfa_view_recovery_codes"),
    path(
        "accounts/2fa/recovery-codes/generate/",
        two_step.new_backup_codes,
        name="mfa_generate_recovery_codes",
    ),
    path("accounts/google/login/", sign_in.go_to_google, name="google_login"),
    path("accounts/google/login/callback/", sign_in.back_from_google, name="google_callback"),
    path("admin/password_change/", change_own_password),  # in place of the admin's own
]
