from django.urls import path

from pawannot.web.signin import crowd, passwords, sessions

urlpatterns = [
    path("login/", sessions.sign_in, name="login"),
    path("logout/", sessions.sign_out, name="logout"),
    path("password/", passwords.change_password, name="password"),
    path("invite/<slug:secret>/", passwords.accept_invitation, name="invitation"),
    path("join/<slug:code>/", crowd.join, name="join"),
]
