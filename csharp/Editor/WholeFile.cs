using System;
using System.IO;
using RigForge.Core;

namespace RigForge.Authoring
{
    /// <summary>Writes a file whole or not at all.</summary>
    internal static class WholeFile
    {
        public static void Write(string path, byte[] bytes)
        {
            // Unity does not import a name that ends in a tilde. The plain one is a text editor's backup.
            string draft = $"{path}.{Path.GetRandomFileName()}~";
            try
            {
                Directory.CreateDirectory(Path.GetDirectoryName(path));
                File.WriteAllBytes(draft, bytes);
                if (File.Exists(path))
                {
                    File.Replace(draft, path, null);
                }
                else
                {
                    File.Move(draft, path);
                }
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                throw new RigForgeException(
                    "write-failed", $"{path} cannot be written: {error.Message}", "Check it out, or make room");
            }
            finally
            {
                if (File.Exists(draft))
                {
                    File.Delete(draft);
                }
            }
        }
    }
}
