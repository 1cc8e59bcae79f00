"""N/ui/message, as far as a server script can use it: for `Form.addPageInitMessage`."""

from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.forms import Message, MessageType


@api
def create(type: str, title: str = "", message: str = "") -> Message:
    return Message(MessageType.of(type), title, message)
