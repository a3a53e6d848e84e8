"""A kernel connection that sends each small message at once."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Nagle's algorithm holds small messages back for about 40 ms, which a drag makes visible."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
