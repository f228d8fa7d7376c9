"""Every socket's route."""

import clubs.sockets
import clubs.tablets.sockets
import courses.sockets
import friends.rooms.sockets
import inbox.sockets

routes = [
    *clubs.tablets.sockets.routes,
    *inbox.sockets.routes,
    *courses.sockets.routes,
    *clubs.sockets.routes,
    *friends.rooms.sockets.routes,
]
