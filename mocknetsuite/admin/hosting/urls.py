from django.urls import path

from mocknetsuite.admin import cabinet
from mocknetsuite.admin.hosting import frames, record_links, restlets, suitelets
from mocknetsuite.cabinet.files import MEDIA_PATH
from mocknetsuite.scripting import addresses

urlpatterns = [
    path(addresses.SUITELETS[1:], suitelets.at_own_url, name="suitelet"),
    path(f"{frames.PREFIX[1:]}<slug:key>/scriptlet.nl", suitelets.in_frame, name="suitelet_frame"),
    path(addresses.RESTLETS[1:], restlets.serve),
    path(f"{addresses.ROOT[1:]}<path:page>.nl", record_links.follow),
    path(MEDIA_PATH, frames.outside_frames(cabinet.media)),
]
