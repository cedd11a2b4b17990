import UprightLinux

private let target: FuzzTarget? = Process.environment("FUZZ_TARGET").flatMap(FuzzTarget.init)

/// What libFuzzer calls. `FUZZ_TARGET` names the parser.
@_cdecl("LLVMFuzzerTestOneInput")
package func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    precondition(target?.survives(Array(UnsafeBufferPointer(start: start, count: count))) == true)
    return 0
}
