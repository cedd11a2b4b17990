// swift-tools-version: 6.0

import Glibc
import PackageDescription

/// Packed relocations save 400 kB of file and of resident memory. Older glibc cannot load them.
func packing(forGlibcMinor minor: Int32) -> [String] {
    minor >= 36 ? ["-use-ld=lld", "-Xlinker", "-zpack-relative-relocs"] : []
}

/// Read-only relocations, and segments aligned to the 64 kB that the kernel maps at a fault.
let layout: [String] = ["-zrelro", "-znow", "-zmax-page-size=65536"].flatMap { ["-Xlinker", $0] }

/// Release programs carry their own Swift runtime, so that users need none.
let standalone: [LinkerSetting] = [
    .unsafeFlags(
        ["-static-stdlib"] + packing(forGlibcMinor: __GLIBC_MINOR__) + layout, .when(configuration: .release))
]

let package: Package = Package(
    name: "Upright",
    products: [
        .library(name: "Upright", targets: ["Upright"]),
        .library(name: "OrientationCore", targets: ["OrientationCore"]),
        .executable(name: "uprightd", targets: ["uprightd"]),
    ],
    targets: [
        .systemLibrary(name: "CLinux"),
        .systemLibrary(name: "CDBus", pkgConfig: "dbus-1", providers: [.apt(["libdbus-1-dev"])]),
        .systemLibrary(name: "CIIO", providers: [.apt(["libiio-dev"])]),
        .systemLibrary(name: "CUdev", pkgConfig: "libudev", providers: [.apt(["libudev-dev"])]),

        .target(name: "Text"),
        .target(name: "OrientationCore", dependencies: ["Text"]),
        .target(name: "Linux", dependencies: ["CLinux", "Text"]),
        .target(name: "DBus", dependencies: ["CDBus", "Linux", "Text"]),
        .target(name: "Settings", dependencies: ["Linux", "OrientationCore", "Text"]),
        .target(name: "SensorProtocol", dependencies: ["DBus", "Linux", "OrientationCore"]),
        .target(
            name: "SensorHardware",
            dependencies: ["CIIO", "CUdev", "Linux", "OrientationCore", "Settings", "Text"]),
        .target(
            name: "SensorService",
            dependencies: [
                "DBus", "Linux", "OrientationCore", "SensorHardware", "SensorProtocol", "Settings", "Text",
            ]),
        .executableTarget(
            name: "uprightd", dependencies: ["Linux", "SensorService"], linkerSettings: standalone),
        .target(
            name: "UprightTools",
            dependencies: [
                "DBus", "Linux", "OrientationCore", "SensorHardware", "SensorProtocol", "Settings", "Text",
            ]),
        .executableTarget(
            name: "uprightctl", dependencies: ["Linux", "UprightTools"], linkerSettings: standalone),
        .executableTarget(
            name: "monitor-sensor", dependencies: ["Linux", "UprightTools"], linkerSettings: standalone),

        .target(name: "Fixtures", dependencies: ["Linux"], path: "Tests/Fixtures"),
        .target(name: "FuzzTargets", dependencies: ["SensorHardware"], path: "Tests/Fuzz/Targets"),
        .testTarget(name: "DBusTests", dependencies: ["DBus"]),
        .testTarget(name: "FuzzTests", dependencies: ["Fixtures", "FuzzTargets"]),
        .testTarget(name: "LinuxTests", dependencies: ["Fixtures", "Linux"]),
        .testTarget(name: "SensorProtocolTests", dependencies: ["Fixtures", "SensorProtocol"]),
        .testTarget(name: "SensorServiceTests", dependencies: ["SensorService"]),
        .testTarget(name: "SettingsTests", dependencies: ["Fixtures", "Settings"]),
        .testTarget(name: "TextTests", dependencies: ["Text"]),
        .testTarget(name: "OrientationCoreTests", dependencies: ["Fixtures", "OrientationCore"]),
        .testTarget(name: "UprightToolsTests", dependencies: ["Fixtures", "UprightTools"]),
        .testTarget(name: "SensorHardwareTests", dependencies: ["Fixtures", "SensorHardware"]),

        .target(
            name: "Upright", dependencies: ["DBus", "Linux", "OrientationCore", "SensorProtocol", "Text"]),
        .executableTarget(name: "upright-grid", dependencies: ["Upright"]),
        .executableTarget(name: "library-probe", dependencies: ["Upright"], path: "Tests/LibraryProbe"),
        .testTarget(name: "UprightTests", dependencies: ["Upright"]),
    ],
    swiftLanguageModes: [.v6]
)
