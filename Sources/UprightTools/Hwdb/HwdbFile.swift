import UprightLinux
import UprightText

/// A hwdb file of the machine's owner.
struct HwdbFile: Equatable {
    struct Failure: Error, Equatable, CustomStringConvertible {
        let description: String
    }

    static let localDirectory: String = "/etc/udev/hwdb.d"
    /// It names the sensors alone, because Xorg forgets a keyboard's layout when udev announces that keyboard.
    static let howToApply: String =
        "run 'sudo systemd-hwdb update && sudo udevadm trigger -p SUBSYSTEM=iio -p ID_INPUT_ACCELEROMETER=1'."
    /// Bytes. systemd's own file of all known sensors has 40 kB.
    static let sizeLimit: Int64 = 4 << 20

    let path: String

    /// The file that systemd names for local sensor entries.
    static func sensors(in directory: String = localDirectory) -> HwdbFile {
        HwdbFile(path: directory + "/61-sensor-local.hwdb")
    }

    /// The files that systemd reads from a directory. A later one overrides an earlier one.
    static func all(in directory: String = localDirectory) -> [HwdbFile] {
        Files.names(in: directory).filter { $0.hasSuffix(".hwdb") && !$0.hasPrefix(".") }
            .map { HwdbFile(path: directory + "/" + $0) }
    }

    /// The contents, which are empty if the file is missing or a link to /dev/null.
    func read() throws(Failure) -> HwdbText {
        if !Files.exists(path) || Files.resolved(path) == "/dev/null" { return HwdbText([]) }
        let bytes: [UInt8]
        do {
            bytes = try Files.contents(of: path, limit: Self.sizeLimit)
        } catch .invalidArgument {
            throw failure("read", "it is not a regular file")
        } catch .tooLarge {
            throw failure("read", "it is larger than the limit of \(Self.sizeLimit >> 20) MiB")
        } catch {
            throw failure("read", error.description)
        }
        return HwdbText(bytes)
    }

    /// Replaces the contents in one step, keeping the owner, the mode and a symbolic link.
    ///
    /// With no contents left, a plain file is removed.
    func write(_ text: HwdbText) throws(Failure) {
        do throws(Errno) {
            if !text.bytes.isEmpty || Files.linkTarget(of: path) != nil {
                try Files.replace(path, with: text.bytes)
            } else if Files.exists(path) {
                guard Files.isRegular(path) else { throw .invalidArgument }
                try Files.remove(path)
            }
        } catch {
            throw failure("write", error == .invalidArgument ? "it is not a regular file" : error.description)
        }
    }

    private func failure(_ verb: String, _ cause: String) -> Failure {
        Failure(description: "cannot \(verb) \(path.printable): \(cause).")
    }
}
