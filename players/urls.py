from django.urls import path

from players import account_views, device_views, entry_views

urlpatterns = [
    path("signin", entry_views.signin, name="signin"),
    path("signup", entry_views.signup, name="signup"),
    path("switch", device_views.switch, name="switch"),
    path("switch/forget", device_views.forget_me, name="forget-me"),
    path("recover", entry_views.recover, name="recover"),
    path("recover/mail", entry_views.ask_reset, name="ask-reset"),
    path("reset/<code:secret>", entry_views.reset, name="reset"),
    path("device/<code:secret>", device_views.arrive, name="arrive"),
    path("account/", account_views.account, name="account"),
    path("account/password", account_views.change_password, name="password"),
    path("account/email", account_views.change_email, name="email"),
    path("account/recovery-code", account_views.renew_recovery_code, name="recovery-code"),
    path("account/recovery-code/new", account_views.show_recovery_code, name="show-recovery-code"),
    path("account/seen", account_views.dismiss_secret, name="dismiss-secret"),
    path("account/device", device_views.add_device, name="add-device"),
    path(
        "account/devices/<id:device_id>/sign-out",
        device_views.sign_out_device,
        name="sign-out-device",
    ),
    path("account/sign-out", account_views.sign_out_everywhere, name="sign-out-everywhere"),
    path("account/tokens", account_views.api_tokens, name="tokens"),
    path("account/tokens/<id:token_id>/revoke", account_views.revoke_token, name="revoke-token"),
]
