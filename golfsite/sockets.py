"""Every socket's route."""

import clubs.sockets
import courses.sockets
import friends.rooms.sockets
import play.sockets

routes = [
    *play.sockets.routes,
    *courses.sockets.routes,
    *clubs.sockets.routes,
    *friends.rooms.sockets.routes,
]
