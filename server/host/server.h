/* A running server: the loop that ties the transport, the sessions and the store together. */
#pragma once
