import CGtk
import Upright

/// Tilts a simulated device, which lies level while no arrow key is held.
@MainActor
final class ArrowKeys {
    private static let directions: [Int32: SIMD2<Double>] = [
        GDK_KEY_Left: [-1, 0], GDK_KEY_Right: [1, 0], GDK_KEY_Up: [0, -1], GDK_KEY_Down: [0, 1],
    ]

    /// Its panel's left edge is the top of the picture, which is a roll of 90°.
    let device: SimulatedDevice = SimulatedDevice(orientation: .landscapeRight)

    private var held: [Int32: SIMD2<Double>] = [:]

    func handle(_ key: Int32, isDown: Bool) {
        held[key] = isDown ? Self.directions[key] : nil
        let downhill = held.values.reduce(.zero, +)
        device.tilt(roll: 90 + atan2(downhill.x, downhill.y) * 180 / .pi, lean: downhill == .zero ? 90 : 70)
    }
}
