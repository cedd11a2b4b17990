import OrientationCore
import UprightHardware
import UprightLinux
import UprightText

/// The picture of the kernel's console, fbcon.
enum ConsolePicture {
    private static let rotationPath: String = "/sys/class/graphics/fbcon/rotate"

    static func topEdge() throws(CommandError) -> SensorOrientation {
        // The kernel leaves a half turn to the graphics card if it can, and fbcon then knows nothing of it.
        let kernelOptions = (try? Files.attribute("/proc/cmdline")) ?? ""
        guard SensorOrientation.kernelsPanelOrientation != .bottomUp, !kernelOptions.contains("rotate=180")
        else {
            throw .failed("the graphics card may be turning the console upside down. Run this in a desktop.")
        }
        let text: String
        do {
            text = try Files.attribute(rotationPath)
        } catch {
            throw .failed("cannot read \(rotationPath): \(error).")
        }
        guard let turns = Int(text), (0..<4).contains(turns) else {
            throw .failed("\(rotationPath) holds \(text.quoted), which is not a rotation.")
        }
        // fbcon counts the picture's clockwise turns, and an orientation counts the device's.
        return SensorOrientation(quarterTurns: -turns)
    }
}

extension SensorOrientation {
    /// DRM's `panel orientation`, as udev has it. The daemon's value differs if the configuration overrides it.
    static var kernelsPanelOrientation: SensorOrientation {
        let values = DeviceRecord.all(in: ["drm"]).compactMap { $0.properties["UPRIGHT_PANEL_ORIENTATION"] }
        return values.first.flatMap(SensorOrientation.init) ?? .normal
    }
}
