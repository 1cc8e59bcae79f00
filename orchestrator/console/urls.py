from django.contrib import admin
from django.urls import path

from mocknetsuite.admin.base import STEER, button_path
from orchestrator.console import controls, home

app_name = "console"
urlpatterns = [
    path("clock/", admin.site.admin_view(home.clock_fragment), name="clock"),
    button_path("clock/speed/", "speed", STEER, controls.set_speed),
    button_path("clock/advance/", "advance", STEER, controls.advance),
    button_path("clock/quiet/", "quiet", STEER, controls.run_until_quiet),
    button_path("flows/<slug:flow_id>/variant/", "variant", STEER, controls.switch_variant),
]
