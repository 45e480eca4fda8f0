# A Springberry client in JSON over a WebSocket. docs/client/protocol.md explains each message.
extends Node

signal heard(event)
signal ended(why)

enum { JUMP = 1, INTERACT = 2, THROW = 4 }

const UNIT = 3600.0  # subunits
const ROW_UNIT = 60.0
const SELF = {"x": 1, "z": 2, "y": 5, "visit": 17}  # bits of a snapshot's masks
const ROW = {"x": 0, "z": 1, "y": 3, "marks": 5}

# What the player holds. It is sent on each physics frame, of which there must be 60 a second.
var stick := Vector2()
var buttons := 0

var map := {}  # the last `map` event
var entities := {}  # by id, each with its `position` as a Vector3 in units
var dialogue := {}  # the open text box, if any

var _socket := WebSocketClient.new()
var _join := {}
var _own_id := 0
var _command := 0
var _farewell := "the connection was lost"


# Given the URL that the session has `moved_from`, it takes the name's token along from there.
func join(url: String, session: String, player: String, password := "", moved_from := "") -> void:
	var token := _token(url, session + "\n" + player, moved_from)
	if token.empty():
		emit_signal("ended", "cannot keep a token in " + OS.get_user_data_dir())
		return
	_join = {"type": "join", "protocol": 1, "session": session, "player": player, "token": token}
	if password:
		_join.password = password
	_socket.connect("connection_established", self, "_on_connected")
	_socket.connect("data_received", self, "_on_message")
	_socket.connect("connection_closed", self, "_on_closed")
	_socket.connect("connection_error", self, "emit_signal", ["ended", "cannot reach " + url])
	if _socket.connect_to_url(url) != OK:
		emit_signal("ended", "cannot reach " + url)


# Takes a request, such as {"type": "chat", "text": "Hello"}.
func send(message) -> void:
	if _socket.get_connection_status() == NetworkedMultiplayerPeer.CONNECTION_CONNECTED:
		_socket.get_peer(1).put_packet(JSON.print(message).to_utf8())


# Our own entity, which is empty until the server has described it.
func me() -> Dictionary:
	return entities.get(_own_id, {})


static func units(vector: Array) -> Vector3:
	return Vector3(vector[0], vector[1], vector[2]) / UNIT if vector else Vector3()


func _physics_process(_delta: float) -> void:
	_socket.poll()
	if me():
		_command += 1
		send([1, 0, _command, [int(stick.x * 100), int(stick.y * 100), buttons]])


# Each URL has tokens of its own, which are useless to another host. This machine's share theirs.
static func _token_path(url: String, names: String) -> String:
	var local := RegEx.new()
	local.compile("^wss?://(localhost|127(\\.\\d+){3}|\\[::1\\])(:\\d+)?(/|$)")
	var place := "" if local.search(url) else url + "\n"
	return "user://%s.token" % (place + names).sha256_text()


# The token is stored before the first join, which claims the name even if its answer is lost.
func _token(url: String, names: String, moved_from: String) -> String:
	var path := _token_path(url, names)
	var file := File.new()
	if moved_from and file.file_exists(_token_path(moved_from, names)):
		var old_path := _token_path(moved_from, names)
		if file.file_exists(path) and file.get_sha256(path) != file.get_sha256(old_path):
			Directory.new().rename(path, "%s.%d" % [path, OS.get_unix_time()])  # in case of a mistake
		if not file.file_exists(path):
			Directory.new().copy(old_path, path)
	if not file.file_exists(path) and file.open(path, File.WRITE) == OK:
		file.store_string(Crypto.new().generate_random_bytes(32).hex_encode())
		file.close()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


func _on_connected(_protocol: String) -> void:
	_socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	send(_join)


func _on_closed(_clean: bool) -> void:
	emit_signal("ended", _farewell)


func _on_message() -> void:
	var message = JSON.parse(_socket.get_peer(1).get_packet().get_string_from_utf8()).result
	if message is Dictionary:
		_apply_event(message)
		emit_signal("heard", message)
	elif message is Array and message[0] == 1:
		_apply_snapshot(message[1], message[3], message[4])


# The server leaves out what is zero or empty, and Godot reads every number as a float.
func _apply_event(event: Dictionary) -> void:
	match event.type:
		"joined":
			_own_id = int(event.entity)
		"refused", "goodbye":
			_farewell = event.get("text", event.reason)
		"map":
			map = event
			entities = {}
		"entities":
			for entity in event.get("entities", []):
				entity.position = units(entity.get("position", []))
				entity.described_at = event.get("frame", 0)
				entities[int(entity.id)] = entity
		"vanished":
			entities.erase(int(event.entity))
		"dialogue":
			dialogue = event
		"dialogue_end":
			dialogue = {}


# We acknowledge nothing, so every snapshot is whole and its differences are plain values.
func _apply_snapshot(frame: float, own: Array, rows: Array) -> void:
	var body := _fields(own, 0)
	if not me() or body.get(SELF.visit, 0) != map.visit:
		return
	var id := 0
	var at := 0
	while at < rows.size():
		if rows[at] < 0:
			id -= int(rows[at])
		else:
			id += 1
			var row := _fields(rows, at)
			at += row.size()
			if entities.has(id) and frame >= entities[id].described_at:
				entities[id].position = _position(row, ROW) / ROW_UNIT
				entities[id].marks = row.get(ROW.marks, 0)
		at += 1
	me().position = _position(body, SELF) / UNIT


# The values that follow the mask at `at`, by bit.
static func _fields(numbers: Array, at: int) -> Dictionary:
	var fields := {}
	for bit in 32:
		if int(numbers[at]) >> bit & 1:
			fields[bit] = numbers[at + 1 + fields.size()]
	return fields


static func _position(fields: Dictionary, bits: Dictionary) -> Vector3:
	return Vector3(fields.get(bits.x, 0), fields.get(bits.y, 0), fields.get(bits.z, 0))
