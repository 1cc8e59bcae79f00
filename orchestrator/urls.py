from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from mocknetsuite.admin import cabinet
from mocknetsuite.cabinet.files import MEDIA_PATH
from orchestrator.console import controls, signin

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("signin/<str:token>/", signin.use_link, name="signin"),
    path("", include("mocknetsuite.admin.hosting.urls")),
    path(MEDIA_PATH, admin.site.admin_view(cabinet.media)),
    path("console/", include("orchestrator.console.urls")),
    path("admin/password_change/", admin.site.admin_view(controls.change_password)),
    path("admin/", admin.site.urls),
]
