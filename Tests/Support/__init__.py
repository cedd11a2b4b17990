"""The rig of the black-box tests. Start with `machine.Machine`, the `machine` fixture.

It sees only what a desktop sees: the bus, sysfs, /proc and the programs' output.
"""
