// An example of the Upright library: a grid that turns the way that the device is turned.
//
//   swift run upright-grid [--session]

import Glibc
import Upright

let usage: String = "Usage: upright-grid [--session]\nTurns a grid the way that the device is turned.\n"

func show(_ text: String, on descriptor: Int32 = STDOUT_FILENO) {
    if write(descriptor, text, text.utf8.count) < 0 { exit(1) }
}

let monitor: OrientationMonitor
switch Array(CommandLine.arguments.dropFirst()) {
case []:
    monitor = OrientationMonitor()
case ["--session"]:
    monitor = OrientationMonitor(source: .sessionBus)
case ["--help"], ["-h"]:
    show(usage)
    exit(0)
default:
    show(usage, on: STDERR_FILENO)
    exit(2)
}

do {
    try await monitor.waitUntilReady()
} catch {
    show("upright-grid: \(error)\n", on: STDERR_FILENO)
    exit(1)
}

let clearScreen: String = isatty(STDOUT_FILENO) == 1 ? "\u{1B}[H\u{1B}[2J" : ""
var grid: Grid = Grid(["####", "#...", "###.", "#...", "#..."])
var lastUpright: DeviceOrientation = DeviceOrientation(monitor.interface)

for await change in monitor.changes {
    // Measured from the last upright position, so that a turn made while lying flat counts too.
    if !change.device.isFlat, change.device != lastUpright {
        switch RotationDirection(from: lastUpright, to: change.device) {
        case .clockwise: grid.turnClockwise(times: 1)
        case .unknown: grid.turnClockwise(times: 2)
        case .anticlockwise: grid.turnClockwise(times: 3)
        }
        lastUpright = change.device
    }
    let turn = change.rotation == .unknown ? "" : ", turned \(change.rotation)"
    show("\(clearScreen)\(change.device.displayName)\(turn)\n\(grid.text)\n\n")
}
