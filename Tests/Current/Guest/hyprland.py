"""Hyprland, which needs a DRM device, and so runs in the lab."""

import json
from typing import Any

from Current.compositors import Compositor
from Support.machine import Machine

PANEL = "Virtual-1"
CONFIGURATION = """
hl.monitor({output = "", mode = "640x480", position = "auto", scale = 1,
    sdrbrightness = 1.25, sdrsaturation = 0.5})
hl.config({
    general = {gaps_out = 0, border_size = 0},
    decoration = {blur = {enabled = false}, shadow = {enabled = false}},
    animations = {enabled = false},
    xwayland = {enabled = false},
    misc = {disable_hyprland_logo = true, disable_splash_rendering = true},
    ecosystem = {no_update_news = true, no_donation_nag = true},
})
"""


class Hyprland(Compositor):
    # Each frame is rendered in software, on an emulated processor.
    patience, start_up = 120.0, 600.0

    def __init__(self, machine: Machine, configuration: str = "") -> None:
        super().__init__(machine)
        self.configure("hypr/hyprland.lua", CONFIGURATION + configuration)
        # That flag lets it run as root.
        self.start("Hyprland", "--i-am-really-stupid", LIBSEAT_BACKEND="noop")
        (instance,) = (machine.folder / "hypr").iterdir()
        machine.environment.update(HYPRLAND_INSTANCE_SIGNATURE=instance.name, XDG_CURRENT_DESKTOP="Hyprland")

    def tell(self, *words: str) -> str:
        return self.machine.run("hyprctl", *words, timeout=self.patience).stdout

    def ask(self, *words: str) -> Any:
        return json.loads(self.tell("-j", *words))

    def blank(self, is_blank: bool) -> None:
        self.tell("dispatch", f'hl.dsp.dpms({{action = "{"off" if is_blank else "on"}"}})')
