"""Every socket's route."""

import clubs.sockets
import clubs.tablets.sockets
import courses.sockets
import friends.rooms.sockets

routes = [
    *clubs.tablets.sockets.routes,
    *courses.sockets.routes,
    *clubs.sockets.routes,
    *friends.rooms.sockets.routes,
]
