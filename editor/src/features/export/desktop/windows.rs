//! What Explorer and the Task Manager show of a Windows program.

use std::io;

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, PE_PTR_OFFSET,
    VS_FILE_DESCRIPTION, VS_PRODUCT_NAME,
};
use editpe::types::{GenericWindowsHeader, VersionU16};
use editpe::{DataDirectoryType, Image, VersionInfo, VersionStringTable};

use super::icon::Icon;

/// The runtime with the game's name and icon, and with no console, which the editor would open.
pub(super) fn brand(runtime: Vec<u8>, title: &str, icon: &Icon) -> io::Result<Vec<u8>> {
    let icon = icon.to_ico()?;
    let branded = || -> Result<_, Box<dyn std::error::Error>> {
        let mut program = Image::parse(unsigned(runtime)?)?;
        let mut resources = program.resource_directory().cloned().unwrap_or_default();
        resources.remove_main_icon()?;
        resources.set_main_icon(icon)?;
        resources.set_version_info(&version_info(title))?;
        program.set_resource_directory(resources)?;
        program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
        Ok(program.data().to_vec())
    };
    branded().map_err(|cause| {
        io::Error::other(format!(
            "this program cannot take the game's name and icon: {cause}"
        ))
    })
}

fn version_info(title: &str) -> VersionInfo {
    let names = [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME].map(|key| (key.into(), title.into()));
    VersionInfo {
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: names.into_iter().collect(),
        }],
        vars: vec![VersionU16 {
            major: LANGUAGE_ID_EN_US,
            minor: CODE_PAGE_ID_EN_US,
        }],
        ..VersionInfo::default()
    }
}

/// Drops a signature, which would not fit the game and would keep it from getting its own.
fn unsigned(mut runtime: Vec<u8>) -> Result<Vec<u8>, editpe::ImageReadError> {
    let program = Image::parse(&runtime[..])?;
    let signature = program.data_directory(DataDirectoryType::CertificateTable);
    let signature = signature.filter(|it| it.size > 0).copied();
    // From the start of the PE header, for the table's entry that points at the signature.
    let entry = match program.windows_header() {
        GenericWindowsHeader::WindowsHeader32(_) => 0x98,
        GenericWindowsHeader::WindowsHeader64(_) => 0xa8,
    };
    let header = runtime[PE_PTR_OFFSET as usize..].first_chunk().copied();
    if let Some((signature, header)) = signature.zip(header) {
        let entry = u32::from_le_bytes(header) as usize + entry;
        runtime[entry..][..size_of_val(&signature)].fill(0);
        runtime.truncate(signature.virtual_address as usize);
    }
    Ok(runtime)
}
