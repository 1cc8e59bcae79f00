from django.apps import AppConfig


class OutsideConfig(AppConfig):
    name = "mocknetsuite.outside"
