from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from orchestrator.console import controls, signin

handler500 = "orchestrator.console.waiting.server_error"

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("signin/<str:token>/", signin.use_link, name="signin"),
    path("", include("mocknetsuite.admin.hosting.urls")),
    path("console/", include("orchestrator.console.urls")),
    path("admin/password_change/", admin.site.admin_view(controls.change_password)),
    path("admin/", admin.site.urls),
]
