# A game seen from above. With --collect it walks to the nearest coin by itself, and quits.
extends Node2D

const Springberry = preload("res://springberry.gd")
const PIXELS = 24  # to the unit
const HIDDEN = 1  # a bit of an entity's marks
const COLORS = {"player": Color.hotpink, "item": Color.gold, "npc": Color.skyblue}

var options := {"url": "ws://127.0.0.1:7777/ws", "session": "party", "name": "Godot"}
var client := Springberry.new()
var label := Label.new()


func _ready() -> void:
	for argument in OS.get_cmdline_args():
		var parts: PoolStringArray = argument.trim_prefix("--").split("=", true, 1)
		options[parts[0]] = parts[1] if parts.size() > 1 else ""
	add_child(client)
	add_child(label)
	client.connect("heard", self, "_on_heard")
	client.connect("ended", self, "_on_ended")
	var password := OS.get_environment("SPRINGBERRY_PASSWORD")
	client.join(options.url, options.session, options.name, password, options.get("moved-from", ""))


func _physics_process(_delta: float) -> void:
	if not client.me():
		return
	if options.has("collect"):
		_walk_to_coin()
	else:
		client.stick = Vector2(_axis("ui_left", "ui_right"), _axis("ui_down", "ui_up"))
		client.buttons = (
			_held(KEY_SPACE, Springberry.JUMP)
			| _held(KEY_E, Springberry.INTERACT)
			| _held(KEY_F, Springberry.THROW)
		)
	label.text = client.dialogue.get("text", "")
	var choices: Array = client.dialogue.get("choices", [])
	for index in choices.size():
		label.text += "\n%d. %s" % [index + 1, choices[index]]
	update()


func _unhandled_key_input(key: InputEventKey) -> void:
	if not key.pressed or key.echo or not client.dialogue:
		return
	if key.scancode == KEY_ENTER:
		client.send({"type": "confirm", "box": client.dialogue.box})
	elif key.scancode >= KEY_1 and key.scancode <= KEY_9:
		client.send({"type": "choose", "box": client.dialogue.box, "choice": key.scancode - KEY_1})


func _draw() -> void:
	if not client.me():
		return
	for collider in client.map.get("colliders", []):
		var from := _on_screen(Springberry.units(collider.get("min", [])))
		var to := _on_screen(Springberry.units(collider.get("max", [])))
		draw_rect(Rect2(from, to - from).abs(), Color(0.5, 0.8, 0.4, 0.25))
	for entity in client.entities.values():
		if not int(entity.get("marks", 0)) & HIDDEN:
			draw_circle(_on_screen(entity.position), PIXELS * 0.4, COLORS.get(entity.kind, Color.gray))


func _on_screen(point: Vector3) -> Vector2:
	var offset: Vector3 = point - client.me().position
	return get_viewport_rect().size / 2 + Vector2(offset.x, -offset.z) * PIXELS


func _axis(less: String, more: String) -> float:
	return Input.get_action_strength(more) - Input.get_action_strength(less)


func _held(key: int, button: int) -> int:
	return button if Input.is_key_pressed(key) else 0


func _walk_to_coin() -> void:
	var nearest := INF
	client.stick = Vector2()
	for entity in client.entities.values():
		var way: Vector3 = entity.position - client.me().position
		if entity.get("item", "").begins_with("Money") and way.length() < nearest:
			nearest = way.length()
			client.stick = Vector2(way.x, way.z).normalized()


func _on_heard(event: Dictionary) -> void:
	if event.type == "collected":
		print(event.player, " collected ", event.item)
		if options.has("collect") and event.player == client.me().name:
			get_tree().quit()


func _on_ended(why: String) -> void:
	printerr(why)
	get_tree().quit(1)
