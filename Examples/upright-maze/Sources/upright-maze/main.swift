// An example of the Upright library: a ball in a maze. It keeps the screen in landscape, and is steered by tilt.
//
//   make maze                                                      on a simulated device, tilted by the arrow keys
//   swift run --package-path Examples/upright-maze upright-maze    on this machine's sensor

import CGtk
import Upright

let arrowKeys: ArrowKeys = ArrowKeys()
let source: OrientationSource
switch Array(CommandLine.arguments.dropFirst()) {
case []: source = .systemBus
case ["--session"]: source = .sessionBus
case ["--simulate"]: source = .simulated(arrowKeys.device)
default:
    let usage = "Usage: upright-maze [--session | --simulate]\n"
    write(STDERR_FILENO, usage, usage.utf8.count)
    exit(2)
}

gtk_init()

// GTK's loop runs the main thread, so it has to deliver the library's results.
g_unix_fd_add(
    try OrientationEvents.fileDescriptor, G_IO_IN,
    { _, _, _ in
        MainActor.assumeIsolated { OrientationEvents.deliverPending() }
        return 1
    }, nil)

var maze: Maze = Maze()
let monitor: OrientationMonitor = OrientationMonitor(source: source)
let steering: RotationToken = monitor.onAttitude { attitude in
    // If nothing turns the screen, the top of the picture is still the panel's own.
    maze.tilt(roll: monitor.isFollowed ? attitude.interfaceRoll : attitude.roll, lean: attitude.lean)
}

// The game asks for one landscape. With both, tilting it away from the player would turn the picture over.
let landscape: InterfaceOrientationScope = InterfaceOrientationCoordinator(source: source, reason: "Maze")
    .interfaceOrientations(.landscape)
let keeping: RotationToken = monitor.onInterfaceRotate(initial: true) { interface in
    guard InterfaceOrientationMask.landscape.contains(InterfaceOrientationMask(interface)) else { return }
    landscape.orientations = InterfaceOrientationMask(interface)
}

let hint: String = CommandLine.arguments.contains("--simulate") ? "use the arrow keys" : "tilt the screen"
let window: GameWindow = GameWindow()
window.onKey = arrowKeys.handle
window.onDraw = { cairo, area in maze.draw(on: cairo, area: area) }
window.onFrame = { seconds in
    maze.advance(by: seconds)
    let progress = maze.timesSolved == 0 ? hint : "solved \(maze.timesSolved)×"
    window.setTitle("Maze: \(monitor.error?.description ?? progress)")
}
window.run()
landscape.end()
